-- program: Two phases, of which only the first is split up.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -lf
-- must: serial-stretch
-- advice: id=serial-stretch says="Split up" args=fixed figure=elapsed
import Control.Parallel.Strategies
import Work

-- From the far end, lest it compute the very values that the other capability is stealing.
total :: [Int] -> Int
total = sum . reverse

main :: IO ()
main = do
  fixed <- isFixed
  print (total (parMap rseq (work 1000) [1 .. 20]))
  print (total ((if fixed then parMap rseq else map) (work 1000) [21 .. 90]))
