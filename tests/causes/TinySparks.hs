-- program: rseq evaluates only the Just, and leaves the work in it to the main thread.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -lf
-- must: tiny-sparks
-- advice: id=tiny-sparks says=rdeepseq args=fixed figure=elapsed
import Control.Parallel.Strategies
import Data.Maybe (catMaybes)
import Work

result :: Int -> Maybe Int
result = Just . work 200
{-# NOINLINE result #-}

main :: IO ()
main = do
  fixed <- isFixed
  print (sum (catMaybes (parMap (if fixed then rdeepseq else rseq) result [1 .. 500])))
