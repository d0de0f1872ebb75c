-- program: Each sparked value is needed at once, so there is no time to steal it.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
-- must: sparks-wasted
-- advice: id=sparks-wasted says=pseq args=fixed figure=elapsed
import Control.Parallel
import Work

total :: Bool -> [Int] -> Int
total _ [] = 0
total fixed (n : ns)
  | fixed = this `par` (rest `pseq` this + rest)
  | otherwise = this `par` (this `pseq` rest `pseq` this + rest)
  where
    this = work 300 n
    rest = total fixed ns

main :: IO ()
main = do
  fixed <- isFixed
  print (total fixed [1 .. 300])
