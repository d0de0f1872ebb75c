-- program: Each table outlives a small allocation area, and so is copied.
-- ghc: -threaded
-- run: +RTS -A1m -l
-- must: gc-heavy
-- advice: id=gc-heavy says=-A32m figure=gc.pause_ns
import Control.Exception (evaluate)
import Control.Monad (forM_)
import qualified Data.IntMap.Strict as IntMap

main :: IO ()
main = forM_ [1 .. 80] $ \n ->
  evaluate (IntMap.size (IntMap.fromList [((k * 7919 + n) `mod` 999983, k) | k <- [1 .. 20000]]))
