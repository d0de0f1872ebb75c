-- program: A queue of a fixed length keeps each item until it is old, so the whole heap is
-- program: collected often.
-- run: +RTS -A1m -l
-- must: gc-heavy
-- may: long-pause
-- advice: id=gc-heavy says=-F4 figure=gc.pause_ns
import Control.Exception (evaluate)
import Control.Monad
import qualified Data.Map.Strict as Map
import qualified Data.Sequence as Seq

main :: IO ()
main = do
  table <- evaluate (Map.fromDistinctAscList [(k, show k) | k <- [1 .. 100 :: Int]])
  let step queue n = do
        let batch = [n .. n + 2000 :: Int]
        _ <- evaluate (sum batch)
        pure $! Seq.drop (Seq.length queue - 200) queue Seq.|> batch
  queue <- foldM step Seq.empty [1 .. 3000]
  print (sum (fmap length queue) + Map.size table)
