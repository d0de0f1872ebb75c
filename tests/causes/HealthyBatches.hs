-- program: Each batch is built, used and dropped, so the heap rises and falls.
-- run: +RTS -A32m -l -hT -i0.01
import Control.Exception (evaluate)
import Control.Monad
import Work

main :: IO ()
main = forM_ [1 .. 6] $ \n -> do
  batch <- mapM (workIO 1) [n .. n + 40000]
  evaluate (sum batch + length batch)
