-- Indexes one batch of records after another, and keeps a running total of their sizes.
-- With the argument "fixed", it evaluates the total as it goes.
module Main (main) where

import Control.Monad (forM_)
import Data.IORef (modifyIORef, modifyIORef', newIORef, readIORef)
import qualified Data.IntMap.Strict as IntMap
import System.Environment (getArgs)

index :: Int -> IntMap.IntMap String
index batch = IntMap.fromList [(k * 7919 `mod` 999983, show (batch + k)) | k <- [1 .. 100000]]

main :: IO ()
main = do
  fixed <- elem "fixed" <$> getArgs
  let update = if fixed then modifyIORef' else modifyIORef
  total <- newIORef (0 :: Int)
  forM_ [1 .. 12] $ \batch ->
    forM_ (index batch) $ \record -> do
      let size = length record
      size `seq` update total (+ size)
  print =<< readIORef total
