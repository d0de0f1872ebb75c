-- program: A producer and a consumer do equal work, with a bounded queue between them.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
import Control.Concurrent
import Control.Concurrent.STM
import Control.Monad
import Work

main :: IO ()
main = do
  queue <- newTBQueueIO 16
  onThreads
    forkIO
    [ forM_ [1 .. 250] (workIO 1000 >=> atomically . writeTBQueue queue),
      replicateM_ 250 (atomically (readTBQueue queue) >>= workIO 1000)
    ]
