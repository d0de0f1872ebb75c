-- program: four workers take jobs of different sizes from one list
-- ghc: -threaded
-- run: +RTS -lf -A16m
{-# LANGUAGE BangPatterns #-}
import Collatz
import Control.Concurrent
import Control.Exception
import Control.Monad

main :: IO ()
main = do
  jobs <- newMVar [10000 * (1 + i * 7 `mod` 9) | i <- [1 .. 50]]
  done <- newEmptyMVar
  let loop !total = do
        job <- modifyMVar jobs (\left -> pure (drop 1 left, take 1 left))
        case job of
          [size] -> loop (total + work size size)
          _ -> putMVar done total
  replicateM_ 4 (forkIO (loop 0))
  replicateM 4 (takeMVar done) >>= print . sum
