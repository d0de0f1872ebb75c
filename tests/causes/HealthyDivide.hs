-- program: Divide and conquer with a threshold, in which most sparks fizzle harmlessly.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -lf
import Control.Parallel
import Work

total :: Int -> Int -> Int
total from to
  | to - from < 2 = work 1000 from
  | otherwise = left `par` (right `pseq` left + right)
  where
    middle = (from + to) `div` 2
    left = total from middle
    right = total middle to

main :: IO ()
main = print (total 0 512)
