-- program: four workers take jobs of different sizes from one list
-- ghc: -threaded
-- run: +RTS -lf -A16m
{-# LANGUAGE BangPatterns #-}
import Control.Concurrent
import Control.Exception
import Control.Monad

steps :: Int -> Int
steps = go 0
  where
    go !n 1 = n
    go !n k = go (n + 1) (if even k then k `quot` 2 else 3 * k + 1)

-- It allocates a little, so that the scheduler can interrupt it.
work :: Int -> Int -> Int
work from count = sum [length (show (steps k)) | k <- [from .. from + count]]
{-# NOINLINE work #-}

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
