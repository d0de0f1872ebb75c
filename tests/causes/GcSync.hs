-- program: One thread's loop never allocates, so the other's collections wait for it.
-- ghc: -threaded
-- run: +RTS -N2 -A8m -qg -l
-- must: gc-sync
-- may: serial-stretch
-- advice: id=gc-sync says=-fno-omit-yields ghc=-fno-omit-yields figure=gc.sync_ns
import Control.Concurrent
import Control.Exception (evaluate)
import Control.Monad
import Work

spin :: Int -> Int -> Int
spin 0 x = x
spin n x = spin (n - 1) $! (x * 31 + n) `rem` 1000003

main :: IO ()
main =
  onThreads
    forkIO
    [ forM_ [1 .. 2] (evaluate . spin 12000000),
      forM_ [1 .. 90] $ \n -> workIO 1000 n >> evaluate (length (show [n .. n + 1000]))
    ]
