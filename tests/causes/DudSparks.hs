-- program: Each half is evaluated before it is sparked.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
-- must: sparks-wasted
-- advice: id=sparks-wasted says="before anything" args=fixed figure=elapsed
import Control.Parallel
import Work

overlap :: Int -> Int -> Int
overlap a b = a `par` (b `pseq` a + b)
{-# NOINLINE overlap #-}

total :: Bool -> Int -> Int -> Int
total fixed from to
  | from == to = work 500 from
  | fixed = overlap left right
  | otherwise = left `pseq` overlap left right
  where
    middle = (from + to) `div` 2
    left = total fixed from middle
    right = total fixed (middle + 1) to

main :: IO ()
main = isFixed >>= \fixed -> print (total fixed 1 512)
