-- program: Each major collection copies a table that never changes.
-- ghc: -threaded
-- run: +RTS -A8m -l
-- must: long-pause
-- may: gc-heavy
-- advice: id=long-pause says="compact region" args=fixed figure=gc.max_pause_ns
import Control.Exception (evaluate)
import Control.Monad
import Debug.Trace (traceMarkerIO)
import GHC.Compact
import System.Mem (performMajorGC)
import Work

main :: IO ()
main = do
  fixed <- isFixed
  region <- compact ()
  table <- forM [1 .. 200] $ \n -> do
    let row = [n .. n + 10000] :: [Int]
    if fixed then getCompact <$> compactAdd region row else row <$ evaluate (sum row)
  traceMarkerIO "loaded"
  forM_ [1 .. 2] $ \n -> workIO 100000 n >> performMajorGC
  print (sum (map length table))
