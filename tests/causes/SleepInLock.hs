-- program: Each client holds the one connection while it waits for an answer.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
-- must: contention
-- advice: id=contention says="before waiting" args=fixed figure=elapsed
import Control.Concurrent
import Control.Monad
import Work

main :: IO ()
main = do
  fixed <- isFixed
  connection <- newMVar ()
  let query
        | fixed = withMVar connection pure >> threadDelay 3000
        | otherwise = withMVar connection (const (threadDelay 3000))
  onThreads forkIO (replicate 6 (replicateM_ 15 query))
