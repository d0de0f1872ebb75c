-- Serves requests from a price list, which another thread refreshes from a slow source.
-- With the argument "fixed", that thread waits for the source before it takes the lock.
module Main (main) where

import Control.Concurrent
import Control.Exception (bracket_, evaluate)
import Control.Monad (forM, forM_, forever)
import Debug.Trace (traceEventIO)
import GHC.Conc (labelThread)
import System.Environment (getArgs)

interval :: String -> IO a -> IO a
interval name = bracket_ (traceEventIO ("START " ++ name)) (traceEventIO ("STOP " ++ name))

named :: String -> IO () -> IO ThreadId
named name action = forkIO (myThreadId >>= (`labelThread` name) >> action)

fetchPrices :: IO Int
fetchPrices = threadDelay 40000 >> pure 7

main :: IO ()
main = do
  fixed <- elem "fixed" <$> getArgs
  prices <- newMVar 5
  _ <- named "refresher" . forever $ do
    threadDelay 150000
    if fixed
      then fetchPrices >>= \new -> modifyMVar_ prices (\_ -> pure new)
      else modifyMVar_ prices (\_ -> fetchPrices)
  ends <- forM [1 .. 4 :: Int] $ \worker -> do
    end <- newEmptyMVar
    _ <- named ("worker " ++ show worker) $ do
      forM_ [1 .. 200] $ \request -> do
        threadDelay 3000
        interval "request" $ do
          price <- interval "look up" (readMVar prices)
          interval "render" (evaluate (length (show [request, request + price .. 20000 :: Int])))
      putMVar end ()
    pure end
  mapM_ takeMVar ends
