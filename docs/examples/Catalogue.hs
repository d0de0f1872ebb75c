-- Loads a large table and serves requests from it, keeping the last replies.
-- With the argument "fixed", the table lives in a compact region.
module Main (main) where

import Control.Exception (evaluate)
import Control.Monad (foldM)
import qualified Data.IntMap.Strict as IntMap
import Debug.Trace (traceMarkerIO)
import GHC.Compact (compact, getCompact)
import System.Environment (getArgs)

type Table = IntMap.IntMap String

entries :: Int
entries = 400000

load :: IO Table
load = evaluate (IntMap.fromList [(k, forced (show k)) | k <- [0 .. entries - 1]])

forced :: String -> String
forced text = sum (map fromEnum text) `seq` text

serve :: Table -> Table -> Int -> IO Table
serve table recent request = evaluate (IntMap.insert (request `mod` 5000) reply recent)
  where
    reply = forced (show request ++ table IntMap.! (request * 7919 `mod` entries))

main :: IO ()
main = do
  fixed <- elem "fixed" <$> getArgs
  traceMarkerIO "load"
  table <- if fixed then getCompact <$> (compact =<< load) else load
  traceMarkerIO "serve"
  recent <- foldM (serve table) IntMap.empty [1 .. 1500000]
  print (sum (fmap length recent))
