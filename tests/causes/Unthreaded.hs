-- program: Without -threaded, a call that waits in C holds up the thread that has work.
-- run: +RTS -l
-- must: runnable-wait|foreign-calls
-- may: runnable-wait foreign-calls
-- advice: id=foreign-calls says=-threaded ghc=-threaded figure=elapsed
import Control.Concurrent
import Control.Monad
import Foreign.C
import Work

foreign import ccall safe "usleep" usleep :: CUInt -> IO CInt

main :: IO ()
main =
  onThreads forkIO $
    forM_ [1 .. 40] (\n -> workIO 1000 n >> yield)
      : replicate 2 (replicateM_ 40 (usleep 3000 >> yield))
