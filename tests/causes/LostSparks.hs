-- program: One value is sparked and an equal one is used, so the sparks are collected.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
-- must: sparks-wasted
-- may: serial-stretch spark-overflow
-- advice: id=sparks-wasted says="very value" args=fixed figure=elapsed
import Control.Exception (evaluate)
import Control.Monad
import Control.Parallel
import Work

main :: IO ()
main = do
  fixed <- isFixed
  forM_ [1 .. 20] $ \batch -> do
    let results offset = [work 50 (batch * 1000 + n + offset) | n <- [1 .. 200]]
        sparked = results 0
    evaluate (foldr par () (if fixed then sparked else concatMap results [1 .. 10]))
    evaluate (sum (reverse sparked))
