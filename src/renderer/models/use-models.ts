import { bridge } from '../bridge/bridge.ts';
import { refresh, setOutput, useCall } from '../bridge/calls.ts';

export const useModelStatus = () => useCall('models:status', undefined, { staleTime: Infinity }).data;

/** Read again on each mount, since the command line may have changed the models. */
export const useModelList = () => useCall('models:list', undefined, { staleTime: 3000 });

bridge.subscribe('models:status', (status) => setOutput('models:status', undefined, status));
bridge.subscribe('models:changed', () => void refresh('models:list', 'models:cooling'));
