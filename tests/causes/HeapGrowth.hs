-- program: Only recent visits are wanted, but every one is kept.
-- ghc: -threaded
-- run: +RTS -A8m -l -hT -i0.01
-- must: heap-growth
-- advice: id=heap-growth says="let go" args=fixed figure=max_residency_bytes
import Control.Monad
import Data.IORef
import Work

data Visit = Visit !Int !Int

main :: IO ()
main = do
  fixed <- isFixed
  history <- newIORef []
  forM_ [1 .. 100000] $ \n -> do
    when (fixed && n `mod` 100 == 0) $ writeIORef history []
    time <- workIO 2 n
    modifyIORef' history . (:) $! Visit n time
  visits <- readIORef history
  print [page + time | Visit page time <- take 1 visits]
