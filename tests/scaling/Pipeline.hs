-- program: a producer feeds a consumer that needs half as long for each item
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
  items <- newChan
  _ <- forkIO (forM_ [1 .. 40] (\i -> writeChan items $! work (i * 40000) 40000))
  results <- replicateM 40 (readChan items >>= \n -> evaluate (work n 20000))
  print (sum results)
