-- program: A small daemon wakes now and then, and its idle collections cost next to nothing.
-- ghc: -threaded
-- run: +RTS -I0.05 -l
import Control.Concurrent
import Control.Monad
import Work

main :: IO ()
main = forM_ [1 .. 6] $ \n -> workIO 3000 n >> threadDelay 120000
