-- program: All the work is in safe foreign calls, made one after another.
-- ghc: -threaded spin.c
-- run: +RTS -l
-- must: foreign-calls
-- advice: id=foreign-calls says="several threads" args=fixed figure=elapsed
import Control.Concurrent
import Control.Monad
import Work

foreign import ccall safe "spin" spin :: Int -> Int -> IO Int

main :: IO ()
main = do
  fixed <- isFixed
  let jobs = [void (spin 20000000 n) | n <- [1 .. 4]]
  if fixed then onThreads forkIO jobs else sequence_ jobs
