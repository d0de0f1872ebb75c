-- program: A worker dies without reporting, and main waits for it until a watchdog gives up.
-- ghc: -threaded
-- run: +RTS -l
-- must: stuck-threads
import Control.Concurrent
import Control.Monad
import System.Timeout (timeout)
import Work

main :: IO ()
main = do
  results <- newEmptyMVar
  _ <- forkIO $ workIO 20000 1 >>= \x -> when (x < 0) (putMVar results x)
  timeout 800000 (takeMVar results) >>= print
