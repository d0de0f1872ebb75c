-- program: A pool of many workers is forked at the start, and mostly waits for work.
-- ghc: -threaded
-- run: +RTS -N2 -l
import Control.Concurrent
import Control.Concurrent.STM
import Control.Monad
import Work

main :: IO ()
main = do
  jobs <- newTQueueIO
  replicateM_ 100 . forkIO . forever $ atomically (readTQueue jobs) >>= workIO 500
  forM_ [1 .. 30] $ \n -> atomically (writeTQueue jobs n) >> threadDelay 5000
  threadDelay 400000
