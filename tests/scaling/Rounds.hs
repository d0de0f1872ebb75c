-- program: two threads of unequal size in each round, with a sleep between the rounds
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
main = forM_ [1 .. 8] $ \i -> do
  done <- newEmptyMVar
  forM_ [200000, 100000] $ \size -> forkIO (putMVar done $! work (i * size) size)
  replicateM_ 2 (takeMVar done)
  threadDelay 20000
