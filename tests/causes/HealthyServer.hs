-- program: A server answers one request at a time, each on a thread of its own.
-- ghc: -threaded
-- run: +RTS -N2 -l
import Control.Concurrent
import Control.Monad
import Work

main :: IO ()
main = forM_ [1 .. 10] $ \n -> threadDelay 40000 >> onThreads forkIO [void (workIO 25000 n)]
