-- program: A counter in an IORef is never evaluated until the end.
-- run: +RTS -l -hT -i0.02
-- must: heap-growth
-- may: stack-growth gc-heavy
-- advice: id=heap-growth says="evaluate it sooner" args=fixed figure=max_residency_bytes
import Control.Monad
import Data.IORef
import Work

main :: IO ()
main = do
  fixed <- isFixed
  counter <- newIORef 0
  forM_ [1 .. 200000] $ \n -> do
    x <- workIO 1 n
    (if fixed then modifyIORef' else modifyIORef) counter (+ x)
  readIORef counter >>= print
