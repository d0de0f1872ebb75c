-- program: Sparks are made, but the program runs on one capability.
-- ghc: -threaded
-- run: +RTS -A8m -qg -l
-- must: sparks-wasted
-- advice: id=sparks-wasted says=-N figure=elapsed
import Control.Parallel.Strategies
import Work

main :: IO ()
main = print (sum (reverse (parMap rseq (work 1000) [1 .. 300])))
