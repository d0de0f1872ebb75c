-- program: A producer wakes workers and computes on, so they wait for its capability. There is no
-- program: contention: they only wait for it, on a channel and then on an MVar.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
-- must: runnable-wait
-- may: serial-stretch
import Control.Concurrent
import Control.Monad
import Work

feed :: Int -> (Int -> IO ()) -> IO Int -> IO ()
feed batch put get = do
  done <- newChan
  replicateM_ 8 . forkIO . forever $ get >>= workIO 300 >>= writeChan done
  forM_ [1 .. 20] $ \n -> do
    job <- workIO 1000 n
    replicateM_ batch (put job)
    when (batch > 1) $ replicateM_ batch (readChan done)

main :: IO ()
main = forM_ [1, 5] $ \batch -> do
  channel <- newChan
  feed batch (writeChan channel) (readChan channel)
  box <- newEmptyMVar
  feed batch (putMVar box) (takeMVar box)
