-- program: The runtime is told not to move threads, so all stay where they were forked.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l -qm
-- must: runnable-wait
-- advice: id=runnable-wait says=-qm drop=-qm figure=elapsed
import Control.Concurrent
import Control.Monad
import Work

main :: IO ()
main = onThreads forkIO [void (workIO 60000 w) | w <- [1 .. 4]]
