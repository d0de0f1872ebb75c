-- program: two threads of unequal size in each round, with a sleep between the rounds
-- ghc: -threaded
-- run: +RTS -lf -A16m
import Collatz
import Control.Concurrent
import Control.Exception
import Control.Monad

main :: IO ()
main = forM_ [1 .. 8] $ \i -> do
  done <- newEmptyMVar
  forM_ [200000, 100000] $ \size -> forkIO (putMVar done $! work (i * size) size)
  replicateM_ 2 (takeMVar done)
  threadDelay 20000
