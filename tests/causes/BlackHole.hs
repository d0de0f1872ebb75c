-- program: All workers need one lazy value, which only one of them can evaluate.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
-- must: contention
-- advice: id=contention says="its own part" args=fixed figure=elapsed
import Control.Concurrent
import Control.Exception (evaluate)
import Control.Monad
import Work

main :: IO ()
main = do
  fixed <- isFixed
  let parts = map (work 25000) [1 .. 4]
      whole = sum parts
  onThreads forkIO [void (evaluate (if fixed then part else whole)) | part <- parts]
  print whole
