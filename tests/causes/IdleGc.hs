-- program: A server with a large cache gets a request now and then, and is collected after each.
-- ghc: -threaded
-- run: +RTS -I0.05 -l
-- must: idle-gc
-- may: long-pause
-- advice: id=idle-gc says=-Iw60 figure=gc.pause_ns
-- advice: id=idle-gc says=-I0 rts=-I0 figure=gc.pause_ns
import Control.Concurrent
import Control.Exception (evaluate)
import Control.Monad
import qualified Data.Map.Strict as Map

main :: IO ()
main = do
  cache <- evaluate (Map.fromDistinctAscList [(k, k * k) | k <- [1 .. 200000 :: Int]])
  forM_ [1 .. 12] $ \n -> threadDelay 120000 >> print (Map.lookup n cache)
