{-# LANGUAGE ForeignFunctionInterface #-}

-- The bundled sample, with something for every view: parallel sparks, a serial
-- stretch, workers that queue for a lock, a flood of tiny sparks, and a leak.
module Main (main) where

import Control.Concurrent
import Control.Exception (bracket_, evaluate)
import Control.Monad
import Control.Parallel.Strategies
import Data.IORef
import qualified Data.IntMap.Strict as IntMap
import Data.List (foldl')
import Debug.Trace (traceEventIO, traceMarkerIO)
import Foreign.C.Types (CInt (..), CUInt (..))
import GHC.Conc (labelThread)

foreign import ccall safe "usleep" usleep :: CUInt -> IO CInt

data Visit = Visit !Int !Int

interval :: String -> IO a -> IO a
interval name = bracket_ (traceEventIO ("START " ++ name)) (traceEventIO ("STOP " ++ name))

totient :: Int -> Int
totient n = length [k | k <- [1 .. toInteger n], gcd k (toInteger n) == 1]

-- The leak: nothing reads the history until the end.
remember :: IORef [Visit] -> Int -> IO ()
remember history count = forM_ [1 .. count] $ \n -> do
  visit <- evaluate (Visit n count)
  atomicModifyIORef' history (\visits -> (visit : visits, ()))

search :: IORef [Visit] -> IO ()
search history = forM_ [1 .. 3] $ \depth -> interval "search" $ do
  _ <- evaluate (sum (map totient [depth .. 3200] `using` parListChunk 12 rseq))
  remember history 6000

merge :: IORef [Visit] -> IO ()
merge history = forM_ [1 .. 4] $ \pass -> interval "merge" $ do
  let insert table k = IntMap.insertWith (+) (k * 7919 `mod` 40009) pass table
  _ <- evaluate (IntMap.size (foldl' insert IntMap.empty [1 .. 70000]))
  remember history 6000

score :: IORef [Visit] -> IO ()
score history = do
  best <- newMVar 0
  done <- newEmptyMVar
  forM_ [1 .. 6] $ \worker -> forkIO $ do
    myThreadId >>= (`labelThread` ("worker " ++ show worker))
    forM_ [1 .. 200] $ \job -> interval "request" $ do
      value <- interval "score" (evaluate (totient (5000 + 37 * job + worker)))
      interval "rank" . modifyMVar_ best $ \old -> pure $! max old (value + totient (1500 + job))
      when (job `mod` 25 == 0) . interval "database" . void $ usleep 3000
      remember history 50
    putMVar done ()
  replicateM_ 6 (takeMVar done)

refine :: IORef [Visit] -> IO ()
refine history = forM_ [1 .. 2] $ \pass -> interval "refine" $ do
  _ <- evaluate (sum (map (totient . (`mod` 160)) [pass .. 24000] `using` parList rseq))
  remember history 6000

main :: IO ()
main = do
  myThreadId >>= (`labelThread` "main")
  history <- newIORef []
  forM_ [("search", search), ("merge", merge), ("score", score), ("refine", refine)] $
    \(name, phase) -> traceMarkerIO name >> phase history
  visits <- readIORef history
  print (sum [a + b | Visit a b <- visits])
