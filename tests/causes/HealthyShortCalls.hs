-- program: Haskell code makes a short safe foreign call now and then.
-- ghc: -threaded spin.c
-- run: +RTS -l
import Control.Monad
import Work

foreign import ccall safe "spin" spin :: Int -> Int -> IO Int

main :: IO ()
main = forM_ [1 .. 200] (workIO 1000 >=> spin 20000)
