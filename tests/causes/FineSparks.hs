-- program: Each spark holds a microsecond of work.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -lf
-- must: tiny-sparks
-- may: spark-overflow sparks-wasted
-- advice: id=tiny-sparks says=parListChunk args=fixed figure=elapsed
import Control.Exception (evaluate)
import Control.Monad
import Control.Parallel.Strategies
import Work

main :: IO ()
main = do
  fixed <- isFixed
  let strategy = if fixed then parListChunk 250 rseq else parList rseq
  forM_ [1 .. 4] $ \n -> evaluate (sum (map (work 1) [n .. n + 30000] `using` strategy))
