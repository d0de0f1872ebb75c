-- program: All workers are pinned to one capability.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
-- must: runnable-wait
-- advice: id=runnable-wait says=forkIO args=fixed figure=elapsed
import Control.Concurrent
import Control.Monad
import Work

main :: IO ()
main = do
  fixed <- isFixed
  onThreads (if fixed then forkIO else forkOn 0) [void (workIO 60000 w) | w <- [1 .. 4]]
