-- program: A healthy program that the heap profiler stops again and again, for long.
-- ghc: -threaded
-- run: +RTS -A256m -l -hT -i0.02
import Control.Exception (evaluate)
import Work

main :: IO ()
main = do
  let table = [1 .. 2000000] :: [Int]
  _ <- evaluate (length table)
  mapM_ (workIO 1000) [1 .. 60]
  print (sum table)
