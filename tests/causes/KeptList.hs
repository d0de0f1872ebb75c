-- program: A mean is computed in two passes, so the whole list stays alive and is copied.
-- run: +RTS -l
-- must: gc-heavy|long-pause
-- may: gc-heavy long-pause heap-growth
-- advice: id=gc-heavy says="Keep less" args=fixed figure=gc.pause_ns
import Data.List (foldl')
import Work

mean :: Bool -> [Double] -> Double
mean False xs = foldl' (+) 0 xs / fromIntegral (length xs)
mean True xs = uncurry (/) (foldl' add (0, 0) xs)
  where
    add (total, count) x = total `seq` count `seq` (total + x, count + 1)
{-# NOINLINE mean #-}

main :: IO ()
main = do
  fixed <- isFixed
  print (mean fixed [1 .. if fixed then 4000001 else 4000000])
