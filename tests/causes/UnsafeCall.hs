-- program: One thread's long unsafe calls hold up the other's collections.
-- ghc: -threaded spin.c
-- run: +RTS -N2 -A8m -qg -l
-- must: gc-sync
-- may: serial-stretch
-- advice: id=gc-sync says="foreign calls safe" args=fixed figure=gc.sync_ns
import Control.Concurrent
import Control.Exception (evaluate)
import Control.Monad
import Work

foreign import ccall unsafe "spin" unsafeSpin :: Int -> Int -> IO Int

foreign import ccall safe "spin" safeSpin :: Int -> Int -> IO Int

main :: IO ()
main = do
  fixed <- isFixed
  capabilities <- newMVar 0
  onThreads
    (\job -> modifyMVar capabilities $ \n -> (,) (n + 1) <$> forkOn n job)
    [ forM_ [1 .. 3] ((if fixed then safeSpin else unsafeSpin) 20000000),
      forM_ [1 .. 200] $ \n -> workIO 1000 n >> evaluate (length (show [n .. n + 1000]))
    ]
