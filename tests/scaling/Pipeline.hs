-- program: a producer feeds a consumer that needs half as long for each item
-- ghc: -threaded
-- run: +RTS -lf -A16m
import Collatz
import Control.Concurrent
import Control.Exception
import Control.Monad

main :: IO ()
main = do
  items <- newChan
  _ <- forkIO (forM_ [1 .. 40] (\i -> writeChan items $! work (i * 40000) 40000))
  results <- replicateM 40 (readChan items >>= \n -> evaluate (work n 20000))
  print (sum results)
