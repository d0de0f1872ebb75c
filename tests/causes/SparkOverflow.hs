-- program: Far more sparks at once than the pool holds.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
-- must: spark-overflow
-- advice: id=spark-overflow says=parListChunk args=fixed figure=elapsed
import Control.Parallel.Strategies
import Work

main :: IO ()
main = do
  fixed <- isFixed
  let strategy = if fixed then parListChunk 500 rseq else parList rseq
  print (sum (map (work 3) [1 .. 40000] `using` strategy))
