-- program: The workers do their work while they hold the lock.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
-- must: contention
-- advice: id=contention says="before taking the MVar" args=fixed figure=elapsed
import Control.Concurrent
import Control.Monad
import Work

-- Inlined, it would be computed before the lock is taken.
job :: Int -> IO Int
job n = yield >> workIO 1000 n
{-# NOINLINE job #-}

main :: IO ()
main = do
  fixed <- isFixed
  total <- newMVar 0
  let add n
        | fixed = job n >>= \x -> modifyMVar_ total (pure . (+ x))
        | otherwise = modifyMVar_ total $ \t -> (+ t) <$> job n
  onThreads forkIO [mapM_ add [w, w + 4 .. 100] | w <- [1 .. 4]]
  readMVar total >>= print
