-- program: A sum is not tail recursive.
-- run: +RTS -l
-- must: stack-growth
-- may: gc-heavy long-pause
-- advice: id=stack-growth says=accumulator args=fixed figure=max_memory_bytes
import Data.List (foldl')
import Work

total :: [Integer] -> Integer
total [] = 0
total (x : xs) = x + total xs

main :: IO ()
main = do
  fixed <- isFixed
  print (if fixed then foldl' (+) 0 [1 .. 4000001 :: Integer] else total [1 .. 4000000])
