-- program: divide and conquer with par, after a serial part
-- ghc: -threaded
-- run: +RTS -lf -A16m
{-# LANGUAGE BangPatterns #-}
import Control.Exception
import Control.Parallel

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
main = evaluate (work 1 500000) >> print (halve 1 2000000)
  where
    halve from count
      | count < 20000 = work from count
      | otherwise = left `par` right `pseq` left + right
      where
        left = halve from (count `div` 2)
        right = halve (from + count `div` 2) (count `div` 2)
