-- program: One of nine sparks holds most of the work.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
-- must: uneven-sparks
-- advice: id=uneven-sparks says="Split the largest" args=fixed figure=elapsed
import Control.Parallel.Strategies
import Work

main :: IO ()
main = do
  fixed <- isFixed
  let sizes = (if fixed then replicate 20 10000 else [200000]) ++ replicate 8 5000
  print (sum (reverse (parMap rseq (uncurry work) (zip sizes [1 ..]))))
