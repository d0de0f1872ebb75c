-- program: a serial third, and then six equal threads
-- ghc: -threaded
-- run: +RTS -lf -A16m
import Collatz
import Control.Concurrent
import Control.Exception
import Control.Monad

main :: IO ()
main = do
  _ <- evaluate (work 1 900000)
  results <- forM [1 .. 6] $ \i -> do
    result <- newEmptyMVar
    _ <- forkIO (putMVar result $! work (i * 300000) 300000)
    pure result
  mapM takeMVar results >>= print . sum
