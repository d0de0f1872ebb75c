-- program: Each request starts a heartbeat that nobody ends.
-- ghc: -threaded
-- run: +RTS -l
-- must: thread-leak
-- may: heap-growth
-- advice: id=thread-leak says=killThread args=fixed figure=max_residency_bytes
import Control.Concurrent
import Control.Monad
import GHC.Conc (labelThread)
import Work

main :: IO ()
main = do
  fixed <- isFixed
  forM_ [1 .. 3000] $ \n -> do
    heartbeat <- forkIO (forever (threadDelay 60000000))
    labelThread heartbeat "heartbeat"
    yield >> workIO 80 n >> when fixed (killThread heartbeat)
