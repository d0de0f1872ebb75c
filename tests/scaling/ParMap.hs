-- program: thirty-two sparks of one size
-- ghc: -threaded
-- run: +RTS -lf -A16m
import Collatz
import Control.Parallel.Strategies

main :: IO ()
main = print (sum (parMap rseq (\i -> work (i * 80000) 80000) [1 .. 32]))
