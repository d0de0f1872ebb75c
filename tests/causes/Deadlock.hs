-- program: Two transfers take the same two locks in opposite orders.
-- ghc: -threaded
-- run: +RTS -N2 -l
-- must: stuck-threads
-- advice: id=stuck-threads says="one order" args=fixed figure=finding
import Control.Concurrent
import Control.Monad
import Work

main :: IO ()
main = do
  fixed <- isFixed
  a <- newMVar ()
  b <- newMVar ()
  let transfer from to = withMVar from $ \_ -> threadDelay 20000 >> withMVar to pure
  onThreads forkIO [transfer a b, if fixed then transfer a b else transfer b a]
