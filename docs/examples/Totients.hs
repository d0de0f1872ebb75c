-- Finds the number with the largest totient, in sparks. With the argument "fixed", in parallel.
module Main (main) where

import Control.Parallel.Strategies (parList, rdeepseq, rseq, using)
import System.Environment (getArgs)

totient :: Int -> Int
totient n = length [k | k <- [1 .. n], gcd k n == 1]

main :: IO ()
main = do
  fixed <- elem "fixed" <$> getArgs
  let strategy = if fixed then rdeepseq else rseq
      pairs = [(totient n, n) | n <- [20000 .. 20499]] `using` parList strategy
  print (maximum pairs)
