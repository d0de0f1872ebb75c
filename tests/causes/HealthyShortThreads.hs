-- program: Thousands of threads are forked, and each finishes soon.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
-- may: runnable-wait
import Control.Concurrent
import Control.Monad
import Work

main :: IO ()
main = forM_ [1 .. 10] $ \batch -> onThreads forkIO [void (workIO 200 (batch + n)) | n <- [1 .. 200]]
