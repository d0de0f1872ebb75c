-- program: a serial third, and then six equal threads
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
  _ <- evaluate (work 1 900000)
  results <- forM [1 .. 6] $ \i -> do
    result <- newEmptyMVar
    _ <- forkIO (putMVar result $! work (i * 300000) 300000)
    pure result
  mapM takeMVar results >>= print . sum
