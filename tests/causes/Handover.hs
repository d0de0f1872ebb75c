-- program: main, which is bound to its own thread of the system, asks a worker one small question
-- program: at a time.
-- ghc: -threaded
-- run: +RTS -A8m -l
-- must: runnable-wait
-- advice: id=runnable-wait says=runInUnboundThread args=fixed figure=elapsed
import Control.Concurrent
import Control.Monad
import Work

main :: IO ()
main = do
  fixed <- isFixed
  (if fixed then runInUnboundThread else id) $ do
    question <- newEmptyMVar
    answer <- newEmptyMVar
    _ <- forkIO . forever $ takeMVar question >>= workIO 1 >>= putMVar answer
    forM_ [1 .. 1500] $ \n -> putMVar question n >> takeMVar answer
