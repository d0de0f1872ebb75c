-- program: The workers do their work while they hold a TMVar.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
-- must: contention
-- advice: id=contention says=TMVar args=fixed figure=elapsed
import Control.Concurrent
import Control.Concurrent.STM
import Work

main :: IO ()
main = do
  fixed <- isFixed
  total <- newTMVarIO 0
  let add n
        | fixed = workIO 1000 n >>= \x -> atomically (takeTMVar total >>= putTMVar total . (+ x))
        | otherwise = do
            t <- atomically (takeTMVar total)
            x <- workIO 1000 (n + t)
            atomically (putTMVar total x) >> yield
  onThreads forkIO [mapM_ add [w, w + 4 .. 200] | w <- [1 .. 4]]
