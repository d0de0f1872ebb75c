-- program: The workers share a counter, and hold its lock only to add to it.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
import Control.Concurrent
import Work

main :: IO ()
main = do
  total <- newMVar 0
  let add n = workIO 500 n >>= \x -> modifyMVar_ total (\t -> pure $! t + x)
  onThreads forkIO [mapM_ add [w, w + 2 .. 1000] | w <- [1, 2]]
