-- program: divide and conquer with par, after a serial part
-- ghc: -threaded
-- run: +RTS -lf -A16m
import Collatz
import Control.Exception
import Control.Parallel

main :: IO ()
main = evaluate (work 1 500000) >> print (halve 1 2000000)
  where
    halve from count
      | count < 20000 = work from count
      | otherwise = left `par` right `pseq` left + right
      where
        left = halve from (count `div` 2)
        right = halve (from + count `div` 2) (count `div` 2)
