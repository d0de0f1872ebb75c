-- program: Each batch ends with performGC, beside a table that lasts.
-- run: +RTS -l
-- must: forced-gc
-- advice: id=forced-gc says=performGC args=fixed figure=elapsed
import Control.Exception (evaluate)
import Control.Monad
import qualified Data.Map.Strict as Map
import System.Mem (performGC)
import Work

main :: IO ()
main = do
  fixed <- isFixed
  table <- evaluate (Map.fromDistinctAscList [(k, k + 1) | k <- [1 .. 100000 :: Int]])
  forM_ [1 .. 40] $ \n -> workIO 3000 (table Map.! n) >> unless fixed performGC
  print (Map.size table)
